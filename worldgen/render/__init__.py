"""Arrays and records to Pillow images."""
