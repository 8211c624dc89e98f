import { httpLink } from './http-link.ts';
import { openStudio } from './open.tsx';

openStudio(httpLink);
