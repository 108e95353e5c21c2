"""What connects Sumsleuth to a school's other systems. All of it is optional."""
