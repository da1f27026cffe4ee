#!/usr/bin/env python3
from league.site.cli import main

if __name__ == "__main__":
    main()
