"""What any program needs: errors, checks, names, files and limits."""
