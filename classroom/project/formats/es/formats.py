# A point, as in Mexico and the US. Django's comma would also break numbers in SVG and attributes.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
