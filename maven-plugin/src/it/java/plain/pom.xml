<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.example</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
  </parent>
  <artifactId>plain</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.example</groupId>
      <artifactId>absent</artifactId>
      <version>1</version>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
