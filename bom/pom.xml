<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, so that importing this sets the versions of Jobwright's modules and nothing else. -->
  <groupId>dev.jobwright</groupId>
  <artifactId>jobwright-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of Jobwright's modules.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-slurm</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-condor</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-gridengine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-pbs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-podman</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-apptainer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-wi4mpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-sdk</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-jackson</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that "mvn spotless:apply" finds its plugin in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
