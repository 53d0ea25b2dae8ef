"""The gateway's database: its tables, their migrations and the connection."""
