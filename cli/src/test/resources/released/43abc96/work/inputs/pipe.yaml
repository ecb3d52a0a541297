command: sort data | uniq
