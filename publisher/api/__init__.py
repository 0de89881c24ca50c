"""The public functions of `docs/api.md`. Each checks its arguments and then calls the packages that do the work."""
