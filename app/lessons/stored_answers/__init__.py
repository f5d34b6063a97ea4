"""The students who work on this account, and the answers that are kept for each."""
