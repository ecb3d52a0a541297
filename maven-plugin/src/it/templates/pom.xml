<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId>
  <artifactId>solver</artifactId>
  <version>1.10</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.jobwright</groupId>
        <artifactId>jobwright-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <targets>shell</targets>
          <templates>src/main/templates</templates>
          <parameters>
            <greeting>it's "here"</greeting>
          </parameters>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
