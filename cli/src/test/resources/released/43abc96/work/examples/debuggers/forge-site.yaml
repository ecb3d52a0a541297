kind: site
name: Swan
forge:
  module: allinea
  host: swan.unl.edu
  directory: /util/opt/allinea/22.0
