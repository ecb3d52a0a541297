<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jobwright</groupId>
    <artifactId>jobwright-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jobwright-pbs</artifactId>
  <description>Batch scripts and a client for PBS Professional and OpenPBS.</description>

  <properties>
    <module.name>dev.jobwright.pbs</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-scheduler-contract</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
