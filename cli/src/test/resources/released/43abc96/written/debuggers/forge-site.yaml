kind: site
name: Swan
forge:
  module: allinea
  directory: /util/opt/allinea/22.0
  host: swan.unl.edu
