"""`python -m velha_engine`, for when the scripts folder is not on `PATH`."""

from velha_engine.cli import main

if __name__ == "__main__":
    main()
