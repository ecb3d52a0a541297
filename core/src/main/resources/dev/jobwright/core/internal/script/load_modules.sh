# shellcheck shell=sh
# Only the function of Lmod or Environment Modules is known to keep LOADEDMODULES. A name that is not
# in that list may be an alias, which Lmod resolves in "show" but not in "is-loaded". Version 3 of
# Environment Modules reports any error with status 0.

# "module load" may succeed and do nothing: the module refused, or the submitter had loaded it.
load_modules() { # NAME...
  find_module
  if [ "${MODULESHOME:+$(command -v module)}" != module ]; then module load "$@" || exit; return; fi
  for module_name; do
    modules_before=${LOADEDMODULES-}
    module load "$module_name" || exit
    [ "${LOADEDMODULES-}" = "$modules_before" ] || continue
    case :$modules_before: in
      *:"$module_name"[:/.]*) [ -z "${MODULES_CMD-}" ] || module switch "$module_name" "$module_name" || exit ;;
      *) [ "$(module is-loaded "$module_name" 2>&1 >/dev/null && echo yes)" = yes ] ||
        module show "$module_name" 2>&1 | grep -F "$(echo "${_LMFILES_:-no file}" | tr : '\n')" >/dev/null ||
        { echo "The module $module_name was not loaded." >&2; exit 1; } ;;
    esac
  done
}
