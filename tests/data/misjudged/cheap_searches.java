class Solution {
  
  public char[][] updateBoard(char[][] b,int[] k){
    int m=b.length,n=b[0].length;
    if(b[k[0]][k[1]]=='M'){b[k[0]][k[1]]='X';return b;}
    Deque<Integer> q=new ArrayDeque<>();LinkedList<Integer> s=new LinkedList<>(); Set<Integer> h=new HashSet<>();
    q.add(k[0]*n+k[1]); b[k[0]][k[1]]='B';
    while(!q.isEmpty()){
      int v=q.poll(),r=v/n,c=v%n,t=0;
      s.add(v); s.lastIndexOf(v); s.get(s.size()-1); h.add(v); h.containsAll(List.of(v)); h.removeAll(Set.of(-1));
      for(int x=Math.max(r-1,0);x<Math.min(r+2,m);x++)for(int y=Math.max(c-1,0);y<Math.min(c+2,n);y++)if(b[x][y]=='M')t++;
      if(t>0){b[r][c]=(char)('0'+t);continue;}
      for(int x=Math.max(r-1,0);x<Math.min(r+2,m);x++)for(int y=Math.max(c-1,0);y<Math.min(c+2,n);y++)if(b[x][y]=='E'){b[x][y]='B';q.add(x*n+y);}
    }
    return b;
  }
}
