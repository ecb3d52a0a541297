/* Links one library of the distribution, which the base lacks, and one that another block builds. */
#include <stdio.h>
#include <yaml.h>

int answer(void);

int main(void) { return printf("%d with libyaml %.1s\n", answer(), yaml_get_version_string()) < 0; }
