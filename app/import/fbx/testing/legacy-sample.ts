/** Version 6.1: a textured triangle whose third corner a shape has half moved, with a take. */
export const LEGACY_SAMPLE = `; FBX 6.1.0 project file
FBXHeaderExtension:  {
  FBXVersion: 6100
}
Objects:  {
  Model: "Model::Sign", "Mesh" {
    Properties60:  {
      Property: "Lcl Translation", "Lcl Translation", "A+",0,0,5
      Property: "Tall", "Number", "AN",50
    }
    Shading: Y
    Vertices: 0,0,0,1,0,0
      ,0,1,0
    PolygonVertexIndex: 0,1,-3
    LayerElementUV: 0 {
      MappingInformationType: "ByVertice"
      ReferenceInformationType: "Direct"
      UV: 0,0,1,0,0,1
    }
    LayerElementTexture: 0 {
      MappingInformationType: "AllSame"
      TextureId: 0
    }
    Shape: "Tall" {
      Indexes: 2
      Vertices: 0,2,0
    }
  }
  Model: "Model::Producer Top", "Camera" {
  }
  Material: "Material::Paint", "" {
    ShadingModel: "lambert"
  }
  Texture: "Texture::Letters", "" {
    RelativeFilename: "red.png"
  }
  GlobalSettings:  {
    Properties60:  {
      Property: "UpAxis", "int", "",1
      Property: "UnitScaleFactor", "double", "",100
    }
  }
}
Connections:  {
  Connect: "OO", "Model::Sign", "Model::Scene"
  Connect: "OO", "Material::Paint", "Model::Sign"
  Connect: "OO", "Texture::Letters", "Model::Sign"
}
Takes:  {
  Take: "Take 001" {
    Model: "Model::Sign" {
    }
  }
}
`;
