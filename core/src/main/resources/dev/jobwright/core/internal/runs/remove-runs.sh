# shellcheck shell=bash
# Removes what ended runs have left. RunFolders adds the call.

# The input has three fields for each run: its folder, the number of its next attempt, and the link
# of its key, if any. Prints each folder that is gone.
remove_runs() {
  local folder attempt link
  while IFS= read -r -d '' folder && IFS= read -r -d '' attempt && IFS= read -r -d '' link; do
    # This fails if a submitter has begun since the record was read, and otherwise keeps it out.
    ln -s "${BASHPID:-$$} $HOSTNAME" "$folder/attempt.$attempt" 2>/dev/null || continue
    if [[ $link && $(readlink "$link") == "$folder" ]]; then rm -f "$link" || exit; fi
    # Nobody sees half a run.
    mv "$folder" ".jobwright/.removed-${folder##*/}" || exit
    rm -rf ".jobwright/.removed-${folder##*/}"
    echo "removed $folder"
  done
}

remove_leftovers() {
  local file
  [[ -d .jobwright ]] || return 0
  rm -rf .jobwright/.removed-*
  # A submitter was killed while it wrote these folders.
  for file in .jobwright/*-????????????/input; do
    [[ ! -f $file || -e ${file%/*}/run || ! $(find "$file" -mmin +1440) ]] || rm -rf "${file%/*}"
  done
  remove_unused_jars
}

# A submission touches its jars before it has a folder that names them, so young ones stay.
remove_unused_jars() {
  local folder jar used=''
  [[ -d .jobwright/jars ]] || return 0
  for folder in .jobwright/*-????????????/; do
    [[ -d $folder ]] || continue
    used+=$(grep -rhoaE '[0-9a-f]{32}\.jar' "$folder" | sort -u; exit "${PIPESTATUS[0]}") || (($? == 1)) || return 0
  done
  for jar in .jobwright/jars/*.jar; do
    [[ ! -f $jar || ! ${jar##*/} =~ ^[0-9a-f]{32}\.jar$ || $used == *"${jar##*/}"* ]] ||
      find "$jar" -mmin +60 -exec rm -f {} +
  done
  find .jobwright/jars/ -maxdepth 1 -name '.incoming-*' -mmin +1440 -exec rm -rf {} +
}
