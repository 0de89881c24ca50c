"""The local web server of `publish preview`, which shows a game's pages and refreshes them after each save."""
