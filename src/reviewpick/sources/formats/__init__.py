"""Files, archives, databases and frames as tables of raw cells, whatever their columns mean."""
