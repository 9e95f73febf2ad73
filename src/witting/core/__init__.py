"""What every layer shares: errors, time, names, columns, records and compile settings."""
