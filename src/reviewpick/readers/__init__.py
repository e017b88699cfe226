"""What readers care about: importance, profiles and predictors. Arrays in, arrays out."""
