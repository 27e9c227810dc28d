"""Charts of star rates and of surveys."""
