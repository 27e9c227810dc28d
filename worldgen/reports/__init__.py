"""Every JSON document and export, for the command line and the web map alike. Their field names are public."""
