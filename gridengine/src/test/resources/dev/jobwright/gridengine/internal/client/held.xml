<?xml version='1.0'?>
<job_info  xmlns:xsd="http://arc.liv.ac.uk/repos/darcs/sge/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
  </queue_info>
  <job_info>
    <job_list state="pending">
      <JB_job_number>51</JB_job_number>
      <JAT_prio>0.00000</JAT_prio>
      <JB_name>sweep</JB_name>
      <JB_owner>tester</JB_owner>
      <state>hqw</state>
      <JB_submission_time>2027-01-01T00:59:35</JB_submission_time>
      <queue_name></queue_name>
      <slots>1</slots>
      <tasks>4,6,7</tasks>
    </job_list>
    <job_list state="pending">
      <JB_job_number>53</JB_job_number>
      <JAT_prio>0.00000</JAT_prio>
      <JB_name>both</JB_name>
      <JB_owner>tester</JB_owner>
      <state>hqw</state>
      <JB_submission_time>2027-01-01T00:59:35</JB_submission_time>
      <queue_name></queue_name>
      <slots>1</slots>
    </job_list>
  </job_info>
</job_info>
