"""The public calls. Each checks its arguments and hands on to the stages."""
