"""Did this person write it? Likelihood ratios, calibrated on pairs whose answer is known."""
