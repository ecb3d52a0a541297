This file has a name that no template has.
