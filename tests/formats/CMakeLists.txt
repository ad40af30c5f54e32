# Debian's own Python, since one that comes earlier on PATH would not see python3-jsonschema.
saber_python_test(formats PYTHON /usr/bin/python3)
saber_python_test(page PYTHON /usr/bin/python3)
saber_python_test(page_navigation PYTHON /usr/bin/python3)
