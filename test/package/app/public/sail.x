xof 0303txt 0032

AnimTicksPerSecond { 2; }

Frame Sail {
  Mesh {
    3; 0;0;0;, 1;0;0;, 0;1;0;;
    2; 3;0,1,2;, 3;2,1,0;;
  }
}

AnimationSet Turn {
  Animation {
    { Sail }
    AnimationKey {
      0; 2;
      0; 4; 1,0,0,0;;,
      2; 4; 0.70710678,0,0,-0.70710678;;;
    }
  }
}
