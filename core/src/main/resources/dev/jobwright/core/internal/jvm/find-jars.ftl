<#-- The scheduler decides only when the job starts whether it moves files. -->
export ${variable}=${folder}
[ ! -e ${moved}/${first} ] || ${variable}=${moved}
