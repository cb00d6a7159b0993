"""From a campaign to PDFs: `jobs` choose what to print, `layouts` arrange it, and `pdf` sets it."""
