"""One run, on whichever machine it lands: from an order to its numbers."""
