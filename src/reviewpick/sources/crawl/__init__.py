"""Collect schema.org reviews from web pages (PeRView, section 3.1). Start at `crawler.collect`."""
