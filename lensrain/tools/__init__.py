"""The `lensrain` command, and what the command-line tools share."""
