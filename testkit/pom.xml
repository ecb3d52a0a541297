<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jobwright</groupId>
    <artifactId>jobwright-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jobwright-testkit</artifactId>
  <description>Runs and checks jobs in JUnit 5 tests.</description>

  <properties>
    <module.name>dev.jobwright.testkit</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-sdk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- For the manual's examples. -->
    <dependency>
      <groupId>dev.jobwright</groupId>
      <artifactId>jobwright-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
