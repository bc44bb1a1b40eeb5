#!/usr/bin/env python
from ratings_site.cli import main

if __name__ == "__main__":
    main()
