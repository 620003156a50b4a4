// 48 bytes: position is at 8, colour at 16 and mass at 32.
typedef struct {
  int id;
  int2 position;
  float4 colour;
  float mass;
} particle;

kernel void spell_out(particle p, global float *out) {
  out[0] = p.id;
  out[1] = p.position.x;
  out[2] = p.position.y;
  out[3] = p.colour.w;
  out[4] = p.mass;
}

kernel void advance(global particle *particles, int2 step) {
  particles[get_global_id(0)].position += step;
  particles[get_global_id(0)].mass *= 2;
}

typedef struct {
  char tag;
  float3 triple;
  uchar2 pair;
  long2 wide;
  short8 many;
  ushort last;
} mixture;

kernel void measure_mixture(global const mixture *m, global int *out) {
  global const char *start = (global const char *)m;
  out[0] = (global const char *)&m->triple - start;
  out[1] = (global const char *)&m->pair - start;
  out[2] = (global const char *)&m->wide - start;
  out[3] = (global const char *)&m->many - start;
  out[4] = (global const char *)&m->last - start;
  out[5] = sizeof(mixture);
}
