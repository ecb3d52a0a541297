<?xml version='1.0'?>
<unknown_jobs >
    <ST_name>9999999</ST_name>
</unknown_jobs>
