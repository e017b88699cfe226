"""The PeRView experiment."""
