# Turns the text in FILE into a C++ string literal.
file(READ ${FILE} text)
file(WRITE ${FILE} "R\"glsl(${text})glsl\"\n")
