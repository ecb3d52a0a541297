<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jobwright</groupId>
    <artifactId>jobwright-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jobwright-jackson</artifactId>
  <description>Specs, ids, statuses and diagnostics in any ObjectMapper.</description>

  <properties>
    <module.name>dev.jobwright.jackson</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
