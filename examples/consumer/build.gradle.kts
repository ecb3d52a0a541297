plugins {
  application
  id("dev.jobwright") version "0.1.0-SNAPSHOT"
}

repositories {
  mavenLocal()
  mavenCentral()
}

dependencies {
  implementation(platform("dev.jobwright:jobwright-bom:0.1.0-SNAPSHOT"))
  implementation("dev.jobwright:jobwright-slurm")
}

application {
  mainModule = "app"
  mainClass = "app.App"
}
