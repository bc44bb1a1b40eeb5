"""Pages of admin that are not a model's list or form."""
