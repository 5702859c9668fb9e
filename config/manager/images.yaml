# Makes an overlay's images: reach the annotation too, from which the manager learns its own image.
images:
- kind: Deployment
  path: spec/template/metadata/annotations/runengine.dev\/helper-image
