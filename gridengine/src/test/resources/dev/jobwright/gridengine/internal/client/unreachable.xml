<?xml version='1.0'?>
<comunication_error >
    <AN_status>11</AN_status>
    <AN_text>unable to contact qmaster using port 13319 on host &quot;head.test&quot;</AN_text>
    <AN_quality>1</AN_quality>
</comunication_error>
