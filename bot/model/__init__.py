"""The names that every layer shares: requests, tables, the pieces on them, and cards."""
