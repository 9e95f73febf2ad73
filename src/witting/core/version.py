"""This release's number. It is not read from the package's metadata, which a frozen game may lack."""

VERSION = "0.1.0"
