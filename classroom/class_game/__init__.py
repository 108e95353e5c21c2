"""The whole class against the computer: everyone answers, argues, and hears the referee."""
