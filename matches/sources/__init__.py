"""The public sources of results: fetched, read, reconciled and written by `sync.sync_results`."""
