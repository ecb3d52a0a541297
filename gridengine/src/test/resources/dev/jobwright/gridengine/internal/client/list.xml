<?xml version='1.0'?>
<job_info  xmlns:xsd="http://arc.liv.ac.uk/repos/darcs/sge/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <job_list state="running">
      <JB_job_number>51</JB_job_number>
      <JAT_prio>0.50000</JAT_prio>
      <JB_name>sweep</JB_name>
      <JB_owner>tester</JB_owner>
      <state>r</state>
      <JAT_start_time>2027-01-01T00:59:35</JAT_start_time>
      <queue_name>all.q@nv1</queue_name>
      <slots>1</slots>
      <tasks>1</tasks>
    </job_list>
    <job_list state="running">
      <JB_job_number>55</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>paused</JB_name>
      <JB_owner>tester</JB_owner>
      <state>s</state>
      <JAT_start_time>2027-01-01T00:59:35</JAT_start_time>
      <queue_name>all.q@nv1</queue_name>
      <slots>1</slots>
    </job_list>
  </queue_info>
  <job_info>
    <job_list state="pending">
      <JB_job_number>54</JB_job_number>
      <JAT_prio>0.25014</JAT_prio>
      <JB_name>nolog</JB_name>
      <JB_owner>tester</JB_owner>
      <state>Eqw</state>
      <JB_submission_time>2027-01-01T00:59:35</JB_submission_time>
      <queue_name></queue_name>
      <slots>1</slots>
    </job_list>
    <job_list state="pending">
      <JB_job_number>51</JB_job_number>
      <JAT_prio>0.00000</JAT_prio>
      <JB_name>sweep</JB_name>
      <JB_owner>tester</JB_owner>
      <state>qw</state>
      <JB_submission_time>2027-01-01T00:59:35</JB_submission_time>
      <queue_name></queue_name>
      <slots>1</slots>
      <tasks>2,3,5,8,9</tasks>
    </job_list>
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
      <JB_job_number>52</JB_job_number>
      <JAT_prio>0.00000</JAT_prio>
      <JB_name>after</JB_name>
      <JB_owner>tester</JB_owner>
      <state>hqw</state>
      <JB_submission_time>2027-01-01T00:59:35</JB_submission_time>
      <queue_name></queue_name>
      <slots>1</slots>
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
