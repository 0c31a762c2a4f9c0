"""What every model reached over HTTP shares, whichever API it speaks."""
