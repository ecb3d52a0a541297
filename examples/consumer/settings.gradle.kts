pluginManagement {
  repositories {
    mavenLocal()
    mavenCentral()
  }
}

rootProject.name = "app"
