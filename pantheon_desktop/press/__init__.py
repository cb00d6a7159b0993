"""From a campaign to finished PDFs: which layouts there are, and what goes into each."""
