"""Every public JSON document and export, for the command line and the web map alike."""
