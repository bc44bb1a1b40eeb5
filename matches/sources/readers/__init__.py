"""One reader for each source's format. Each turns a file's text into rows, and knows no database."""
